names:
  trumps: "王牌"
  dealer: "發牌者"
  bid: "叫牌"
  tricks: "吃到的墩數"
  new_deal: "新的一局"

texts:
  "Tricks with trumps": "有王牌的吃墩"
  "Trumps": "王牌"
  "Dealer": "發牌者"
  "Bid": "叫牌"
  "Play a card; the highest trump wins, or else the highest of the suit led": "出一張牌；最大的王牌吃下這一墩，沒有王牌就比首引花色"
  "The trick goes to {active}.": "{active}吃下這一墩。"
