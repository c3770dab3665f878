texts:
  "Gentle Terra": "親親地球（輕鬆版）"
  "Three or four players leave the worst crises in the box.": "三或四人玩時，最嚴重的危機卡留在盒子裡不用。"
