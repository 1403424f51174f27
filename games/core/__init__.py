"""What every kind of contest shares. Pure: no Django, network or clock."""
