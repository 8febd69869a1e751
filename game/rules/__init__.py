"""The rules of play as one frozen, validated value, which maps, missions and `--rules` may change."""
