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

# The sheet Replay, and a puzzle that is half solved in the terminal and in its sheet.
workbooks() {
  local office keys
  "$sheetsnake" --template pond --theme garden --seed 42 --autopilot --headless --max-frames 1200 --film none -o game.xlsx
  spreadsheet game.xlsx
  xdotool key ctrl+Next sleep 1 key ctrl+Next sleep 2
  import -window "$office" -crop 1240x480+0+105 +repage -strip "$docs/replay.png"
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
  import -window "$office" -crop 1280x465+0+105 +repage sheet.png
  xdotool key ctrl+q
  wait
  convert terminal.png sheet.png -resize x465 -background white -splice 12x0 +append -chop 12x0 -strip "$docs/puzzles.png"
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

# frame HUNDREDTHS: one picture of the animation, with the terminal beside the sheet and the caption over both.
frame() {
  frames+=(-delay "$1" "frame-${#frames[@]}.png")
  import -window "$window" terminal.png
  convert -background '#1b1e24' terminal.png sheet.png -gravity center +append +repage -background '#217346' \
    -gravity north -splice 0x64 -font DejaVu-Sans-Bold -pointsize 32 -fill white -annotate +0+14 "$caption" "${frames[-1]}"
}

# The same, after the sheet has changed. The menus and tool bars are left out.
sheet_frame() {
  xdotool sleep 0.7
  import -window "$office" -crop 905x560+0+105 +repage sheet.png
  frame "$1"
}

round_trip() {
  local frames=() caption office
  "$sheetsnake" --template pond --theme garden --seed 42 --autopilot --headless --max-frames 700 -o game.xlsx
  # A tick lasts about as long as it takes to make one picture.
  terminal 80x24 13 resume game.xlsx --autopilot --tick 300
  spreadsheet game.xlsx
  caption='One game, in the terminal and in its save file: a workbook with no macros.'
  sheet_frame 350

  caption='Draw a wall in the workbook, and save.'
  xdotool key --repeat 9 Down key --repeat 4 Right key shift+Down key --repeat 5 shift+Right
  sheet_frame 100
  xdotool type 3
  xdotool key alt+Return
  sheet_frame 150
  xdotool key ctrl+s sleep 6
  frame 250

  caption='Play on, and the wall is in the game.'
  xdotool windowfocus "$window" key Return sleep 0.5
  frame 100
  xdotool key space
  for _ in $(seq 40); do frame 10; done
  xdotool key q windowfocus "$office" key ctrl+q
  wait
  convert "${frames[@]}" +dither -layers OptimizePlus -loop 0 "$docs/round-trip.gif"
}

for part in stills workbooks lesson round_trip; do
  mkdir $part
  (cd $part && XDG_DATA_HOME=$PWD/data $part)
done
