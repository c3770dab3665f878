names:
  _first_player: "起始玩家"
  _last_turn: "最後一回合"
  last_planting: "最後一次種豆"

texts:
  "Bohnanza, 2016 rules": "種豆得金（2016 年版）"
  "Today's edition: no fields for sale, the last turn is played out, and ties are broken.": "現行版本：不能買田，最後一回合會玩完，平手也會分出勝負。"
  "First player": "起始玩家"
  "The deck has run out. The game ends when this turn's beans are planted.": "牌堆抽完了。這回合的豆子種完，遊戲就結束。"
  "The deck has run out and the last beans are planted": "牌堆抽完，最後的豆子也種下了"
  "Seats after the first player": "在起始玩家之後第幾位"
