names:
  deck: "牌堆"
  hand: "手牌"
  ranks_in: "{cards}裡有的點數"
  cards: "牌"
  of_rank: "{cards}裡點數為{rank}的牌"
  holding: "還有手牌的玩家"
  new_deck: "洗牌"
  dealing_out: "把牌發完"

texts:
  "A deck, a hand for each player, and cards of one rank": "牌堆、每人一手牌，以及同點數的牌"
  "The ranks among the cards: each rank that is there, counted once": "這些牌裡有的點數：每種點數只算一次"
  "The players who still have cards": "還有手牌的玩家"
  "All the cards are dealt out": "整副牌都發完了"
