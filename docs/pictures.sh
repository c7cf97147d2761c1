#!/usr/bin/env bash
# Makes the pictures in docs/, with the real program and a real spreadsheet.
# Needs Debian's xvfb, xauth, xterm, xdotool, imagemagick, libreoffice-calc, fonts-crosextra-carlito and fonts-dejavu-core.
set -euo pipefail
[ "${1:-}" = --on-screen ] || exec xvfb-run -a -s '-screen 0 2900x900x24 -dpi 96' "$0" --on-screen
docs=$(cd "$(dirname "$0")" && pwd)
cargo build --release --manifest-path "$docs/../Cargo.toml"
sheetsnake=$docs/../target/release/sheetsnake
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME=$scratch/data

# terminal COLUMNSxROWS FONT-SIZE ARGUMENT... xterm clears COLORTERM, so it is set inside.
terminal() {
  LC_ALL=C.UTF-8 xterm -title snake -fa 'DejaVu Sans Mono' -fs "$2" -bg '#1b1e24' -fg '#e6e6e6' -b 10 -bw 0 -geometry "$1+0+0" \
    -e env -u NO_COLOR COLORTERM=truecolor SHEETSNAKE_CONFIG=/dev/null "$sheetsnake" "${@:3}" &
  game=$!
  window=$(xdotool search --sync --name '^snake$')
  xdotool mousemove 5 5 sleep 2
}

# shoot PICTURE [KEY...], and close the terminal.
shoot() {
  xdotool key --delay 500 Shift_L "${@:2}" sleep 1
  import -window "$window" -strip "$1"
  kill "$game"
  wait "$game" || true
}

# solution LEVEL: the keys that win a puzzle, one to a line.
solution() {
  "$sheetsnake" solve puzzles --sheet "$1" --json | grep -o '[UDLR]' | sed 's/U/Up/; s/D/Down/; s/L/Left/; s/R/Right/'
}

stills() {
  "$sheetsnake" --template pond --theme garden --seed 42 --autopilot --headless --max-frames 500 --film none
  "$sheetsnake" export snake-*.xlsx -o "$docs/game.gif" --force
  "$sheetsnake" --template cloister --theme garden --seed 42 --autopilot --headless --max-frames 2000 --film none
  terminal 160x48 9 resume
  shoot "$docs/terminal.png"
  terminal 80x24 11 book
  for level in 1 2 3 4 5 6 7; do
    mapfile -t keys < <(solution "$level")
    xdotool key --delay 60 Return "${keys[@]}" sleep 2
  done
  shoot map.png Escape
  terminal 80x24 11 --seed 4
  shoot start.png
  convert start.png map.png -background white -splice 12x0 +append -chop 12x0 -strip "$docs/start.png"
}

# frame HUNDREDTHS WINDOW CROP: one picture of the animation, under the caption.
frame() {
  frames+=(-delay "$1" "frame-${#frames[@]}.png")
  import -window "$2" -crop "$3" +repage "${frames[-1]}"
  captions+=("$caption")
}
terminal_frame() { frame "$1" "$window" 1280x560+0+0; }
# The menus and tool bars are left out.
sheet_frame() { xdotool sleep 0.7 && frame "$1" "$office" 1280x560+0+105; }

# play TICKS: the autopilot plays, and then pauses.
play() {
  xdotool windowfocus "$window" key space
  for _ in $(seq "$1"); do
    terminal_frame 9
    sleep 0.25
  done
  xdotool key space sleep 1.5
  terminal_frame 120
}

# enter TEXT...: types each in the selected cell.
enter() {
  for text in "$@"; do
    xdotool type --delay 60 "$text"
    xdotool key Return
    sheet_frame 90
  done
}

# spreadsheet FILE
spreadsheet() {
  mkdir -p profile/user
  cat >profile/user/registrymodifications.xcu <<'END'
<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Save/Document"><prop oor:name="WarnAlienFormat"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay"><value>false</value></prop></item>
<item oor:path="/org.openoffice.Setup/Product"><prop oor:name="ooSetupLastVersion"><value>99.9</value></prop></item>
</oor:items>
END
  SAL_USE_VCLPLUGIN=gen soffice "-env:UserInstallation=file://$PWD/profile" --norestore --nologo "$1" &
  office=$(xdotool search --sync --onlyvisible --name "$1 - LibreOffice")
  xdotool sleep 6 windowmove "$office" 1400 0 windowsize "$office" 1340 690 sleep 2 windowfocus "$office"
}

# Closes the terminal and the spreadsheet.
close() {
  xdotool windowfocus "$window" key q windowfocus "$office" key ctrl+q
  wait
}

# The sheet Replay, and a puzzle that is half solved in the terminal and in its sheet.
workbooks() {
  local office keys
  "$sheetsnake" --template pond --theme garden --seed 42 --autopilot --headless --max-frames 1200 --film none -o game.xlsx
  spreadsheet game.xlsx
  xdotool key ctrl+Next sleep 1 key ctrl+Next sleep 2
  import -window "$office" -crop 1240x470+0+114 +repage -strip "$docs/replay.png"
  xdotool key ctrl+q
  wait

  "$sheetsnake" bind puzzles -o puzzles.xlsx
  terminal 80x24 11 puzzles.xlsx
  mapfile -t keys < <(solution 11)
  xdotool key --delay 200 Home Down Right Right Right Right Return sleep 1 key --delay 200 "${keys[@]:0:4}" sleep 1
  import -window "$window" terminal.png
  xdotool key q
  wait
  spreadsheet puzzles-2.xlsx
  xdotool key --delay 500 --repeat 11 ctrl+Next sleep 2
  import -window "$office" -crop 1280x456+0+114 +repage sheet.png
  xdotool key ctrl+q
  wait
  convert terminal.png sheet.png -resize x456 -background white -splice 12x0 +append -chop 12x0 -strip "$docs/puzzles.png"
}

# Lesson 3, won by a formula that is typed and filled down.
lesson() {
  local office
  "$sheetsnake" bind lessons -o lessons.xlsx
  spreadsheet lessons.xlsx
  xdotool key --delay 500 --repeat 3 ctrl+Next
  xdotool type --delay 40 '=IF(D5<F5,"R","D")'
  xdotool key Return sleep 1 key Up
  xdotool key --repeat 16 shift+Down
  xdotool key ctrl+d sleep 1 key Home
  xdotool key --repeat 12 Right
  sleep 2
  import -window "$office" -crop 1222x500+0+82 +repage -strip "$docs/lessons.png"
  # A key that is pressed while it saves is lost.
  xdotool key ctrl+s
  while [ -n "$(jobs -r)" ]; do xdotool sleep 3 key ctrl+q; done
}

round_trip() {
  local frames=() captions=() entries keys caption office
  "$sheetsnake" --template pond --theme garden --seed 42 --autopilot --headless --max-frames 700 --film none -o game.xlsx
  terminal 104x24 13 resume game.xlsx --autopilot --tick 300
  caption='1. Play in the terminal.'
  play 16

  spreadsheet game.xlsx
  caption='2. The save file is a workbook, with no macros. Draw a wall in it, and save.'
  sheet_frame 200
  xdotool key --repeat 10 Down key Right Right Right shift+Down key --repeat 3 shift+Right
  sheet_frame 80
  xdotool type 3
  xdotool key alt+Return
  sheet_frame 160
  xdotool key ctrl+s sleep 4
  terminal_frame 250
  close

  cp "$docs/../examples/puzzles.xlsx" .
  terminal 104x24 13 puzzles.xlsx
  spreadsheet puzzles.xlsx
  caption='3. Open the puzzle book. A spreadsheet is all that it needs.'
  sheet_frame 250
  xdotool key ctrl+Next
  sheet_frame 120
  read -ra entries < <("$sheetsnake" solve puzzles --sheet 1)
  enter "${entries[@]}"
  sheet_frame 160
  caption='4. Save, and your stars are in the terminal too.'
  xdotool key ctrl+s sleep 8 windowfocus "$window" key Home Right sleep 0.5
  terminal_frame 250
  mapfile -t keys < <(solution 2)
  for key in Return "${keys[@]}"; do
    xdotool key "$key" sleep 0.3
    terminal_frame 35
  done
  terminal_frame 300
  close

  for number in "${!captions[@]}"; do
    mogrify -background '#1b1e24' -gravity center -extent 1280x560 -background '#217346' -gravity north -splice 0x48 \
      -font DejaVu-Sans-Bold -pointsize 24 -fill white -annotate +0+10 "${captions[number]}" "frame-$((3 * number)).png"
  done
  convert "${frames[@]}" +dither -layers OptimizePlus -loop 0 "$docs/round-trip.gif"
}

mkdir stills workbooks lesson trip
(cd stills && stills)
(cd workbooks && workbooks)
(cd lesson && lesson)
(cd trip && round_trip)
