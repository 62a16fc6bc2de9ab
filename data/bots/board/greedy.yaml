# Takes the move that does the most damage now, with no thought of the foes' strikes.
version: 1
mode: boss
rules: board
name: greedy
greedy: yes
