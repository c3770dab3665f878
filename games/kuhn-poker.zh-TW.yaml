names:
  bet_size: "每注籌碼"

texts:
  "Kuhn Poker": "庫恩撲克"
  "One card each and one bet. The highest card takes the pot, unless it is bluffed out.": "每人一張牌，只能下一注。牌最大的贏得底池，除非被唬到蓋牌。"
  "Chips in a bet": "每一注的籌碼數"
  "A bet is at least one chip": "一注至少要一枚籌碼"
  "The aim": "遊戲目標"
  "Have the most chips after {deals} deal(s). The deck has just {players + 1} cards, from the king down. Everyone gets one, and the last stays hidden.": "打完 {deals} 局，籌碼最多的人獲勝。整副牌只有從 K 往下的 {players + 1} 張，每人拿一張，剩下的一張不翻開。"
  "Betting": "下注"
  "Everyone puts {ante} chip(s) in the pot. In turn, check or bet {bet_size}. After a bet, each of the others must call it or fold. The highest card still in takes the pot.": "每人先放 {ante} 枚籌碼進底池，再輪流選擇過牌或下注 {bet_size}。有人下注之後，其他人只能跟注或蓋牌。沒蓋牌的人當中，牌最大的贏得底池。"
  "Bluffing": "詐唬"
  "The king cannot lose, and the lowest card can win only if everyone else folds. Bet on it now and then: if you bet only on kings, nobody will ever pay you.": "K 穩贏，最小的牌則要別人全都蓋牌才會贏。偶爾也拿它下注吧：如果你只有拿到 K 才下注，就沒有人會跟了。"
  "The last deal has been played.": "最後一局打完了。"
