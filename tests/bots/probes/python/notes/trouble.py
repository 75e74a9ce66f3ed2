def divide(chips):
    return chips // 0
