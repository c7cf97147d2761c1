#!/usr/bin/env bash
# Makes the pictures in docs/ from examples/game.xlsx, with the real program and a real spreadsheet.
# Needs Debian's xvfb, xauth, xterm, xdotool, imagemagick, libreoffice-calc, fonts-crosextra-carlito and fonts-dejavu-core.
set -euo pipefail
[ "${1:-}" = --on-screen ] || exec xvfb-run -a -s '-screen 0 1400x900x24' "$0" --on-screen
docs=$(cd "$(dirname "$0")" && pwd)
cargo build --release --manifest-path "$docs/../Cargo.toml"
sheetsnake=$docs/../target/release/sheetsnake
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cp "$docs/../examples/game.xlsx" .
"$sheetsnake" export game.xlsx -o "$docs/game.gif" --force

COLORTERM=truecolor xterm -title snake -fa 'DejaVu Sans Mono' -fs 12 -bg '#1b1e24' -fg '#e6e6e6' -b 10 -bw 0 -geometry 80x24 \
  -e "$sheetsnake" resume game.xlsx &
window=$(xdotool search --sync --name '^snake$')
sleep 2
import -window "$window" terminal.png
kill $!
wait || true

soffice "-env:UserInstallation=file://$scratch/profile" --norestore --nologo game.xlsx &
window=$(xdotool search --sync --onlyvisible --name 'game.xlsx - LibreOffice')
sleep 5
xdotool key Escape windowmove "$window" 0 0 windowsize "$window" 1340 660 mousemove 1399 899
sleep 3
# Leave out the menus and tool bars.
import -window "$window" -crop 1300x535+0+105 +repage sheet.png
xdotool mousemove 900 600 key ctrl+q
wait

convert \( terminal.png -resize x535 \) sheet.png -background white -splice 12x0 +append -chop 12x0 -strip "$docs/side-by-side.png"
