"""From the IR to the core: numbered blocks of a few kinds of statement, which every back end translates."""
