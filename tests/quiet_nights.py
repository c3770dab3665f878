"""A game whose secrets never come out, so that all its plays look the same to the first seat and to an onlooker."""

GAME = """
    game "Quiet nights"
    players 4
    cards Role:
      | name     | copies |
      | villager | 2      |
      | wolf     | 1      |
      | seer     | 1      |
    zone deck: hidden
    zone role per player: private
    private track cash per player = 9 "Cash"
    hidden track victim: Player = none "Victim"
    track score per player = 0 "Points"
    define holding(sort: name of Role) = remaining where sort in it.role.name
    phase main:
      move Role to deck
      move 1 from (deck where it is Role(villager)) to seat(1).role
      shuffle deck
      for player in everyone where it != seat(1):
        move 1 from deck to player.role
      repeat 2 times:
        holding(wolf) must maul secretly
        say "The moon is full." to holding(wolf)
        holding(seer) may look or pry secretly
        (everyone where it != seat(1)) must spend secretly
        for player in everyone:
          player may boast
    action maul:
      choose who from remaining where it != me
      set victim = who
    action look:
      choose who from remaining where it != me
      reveal who.role to me
    action pry:
      choose who from remaining where it != me
      reveal who.cash to me
      say "You count {who}'s cash." to me
    action spend:
      choose amount from 0 to 4
      add -amount to my.cash
    action boast:
      add 1 to my.score
    rule proud on pass "A wolf always boasts":
      require wolf not in my.role.name
    goal highest my.score
    """


def next_move(state, seat, rng):
    """Secret moves are made at random, and the others are always the same."""
    moves = state.legal_moves(seat)
    is_secret = state.view(None).to_dict()["secret"]
    move = rng.choice(moves) if is_secret else next(move for move in moves if move.action == "boast")
    return move.action, move.to_dict()["args"]


def secrets_of(state):
    return repr([state.events(seat) for seat in (1, 2, 3)])
