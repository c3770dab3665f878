texts:
  "Terra for partners": "親親地球（分隊版）"
  "Four or six play in pairs. Partners sit apart and add their scores.": "四或六人，兩人一隊。隊友分隔而坐，分數合併計算。"
