names:
  coffee: "咖啡豆"
  wax: "蠟豆"
  cocoa: "可可豆"

texts:
  "Bohnanza with the expansion": "種豆得金（擴充集）"
  "Three more kinds of bean, and room for seven players.": "多了三種豆子，最多可以七個人玩。"
  "The player's opening hand: {opening_hand - 2} cards for the first, and one more for each later player, up to {opening_hand + 1}": "玩家的起始手牌：第一位 {opening_hand - 2} 張，之後每位多一張，最多 {opening_hand + 1} 張"
