"""The intermediate representation (IR): a game's rules with every name resolved and every value typed."""
