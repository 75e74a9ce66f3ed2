WORD = "adieu"
