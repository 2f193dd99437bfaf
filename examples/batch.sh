#!/bin/sh
# Add each hand's category, strength and odds to a table.
pokerodds batch "$(dirname "$0")/hands.csv"
