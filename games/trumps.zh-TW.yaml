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
  "Shuffle all the cards. The deal moves left, and the player on the dealer's left starts.": "把所有的牌洗勻。發牌者往左輪一位，由發牌者的左手邊開始。"
