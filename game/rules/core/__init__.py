"""What every part of the rules shares: state, orders, events, dice and knowledge."""
