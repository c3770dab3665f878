names:
  Rank: "點數"
  Colour: "顏色"
  Suit: "花色"
  Card: "牌"
  rank: "點數"
  suit: "花色"
  colour: "顏色"
  number: "數字"
  black: "黑色"
  red: "紅色"
  clubs: "梅花"
  diamonds: "方塊"
  hearts: "紅心"
  spades: "黑桃"

texts:
  "The 52-card French deck": "52 張撲克牌"
