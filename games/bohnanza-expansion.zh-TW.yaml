names:
  coffee: "咖啡豆"
  wax: "蠟豆"
  cocoa: "可可豆"

texts:
  "Bohnanza with the expansion": "種豆得金（擴充集）"
  "Three more kinds of bean, and room for seven players.": "多了三種豆子，最多可以七個人玩。"
