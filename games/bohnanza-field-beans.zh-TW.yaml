names:
  wax: "蠟豆"
  field_bean: "蠶豆"
  _earns_field: "{field}可以換到第三條田"
  not _earns_field: "{field}換不到第三條田"

texts:
  "Bohnanza with field beans": "種豆得金（蠶豆版）"
  "Two field beans earn a third field, and everyone draws a card after every turn.": "兩張蠶豆可以換到第三條田；每個回合結束後，所有人各抽一張牌。"
  "Field beans and the expansion each have their own deck: pick one of them": "蠶豆版和擴充集各有自己的牌組，請擇一使用"
  "{field.owner} earns a third field.": "{field.owner}得到了第三條田。"
  "Field beans": "蠶豆"
  "Sell a field of exactly two field beans, and you get a third field for free. And here everyone draws after every turn, so your hand grows while you wait.": "賣掉剛好兩張蠶豆的田，就能免費得到第三條田。另外，每個回合結束後人人都要抽牌，所以等待的時候手牌也會變多。"
