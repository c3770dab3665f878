names:
  deck: "牌堆"
  trick: "本墩"
  hand: "手牌"
  card: "牌"
  player: "玩家"
  one_trick: "打一墩"
  play: "出牌"
  follow_suit: "跟花色"
  winning_card: "最大的牌"

texts:
  "Tricks": "吃墩"
  "The winning card": "最大的牌"
  "Cards won": "吃到的牌"
  "Play a card; the highest of the suit led takes the trick": "出一張牌；首引花色中最大的牌吃下這一墩"
  "Follow suit": "必須跟出相同的花色"
  "{me} plays {card}": "{me}打出{card}"
