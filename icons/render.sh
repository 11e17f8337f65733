#!/usr/bin/env bash
# Renders every bitmap from app.svg. Needs rsvg-convert and ImageMagick.
set -euo pipefail
cd "$(dirname "$0")"

render() { rsvg-convert --width "$1" app.svg; }

# A badge differs from its sibling in shape as well as in colour.
badged() {
  sed "s|</svg>|<circle cx='47' cy='47' r='15.5' fill='$1' stroke='#fff' stroke-width='3'/>$2</svg>|" app.svg |
    rsvg-convert --width 64
}

for size in 32 128 256; do render "$size" >"${size}x${size}.png"; done
render 256 | convert - -define icon:auto-resize=256,64,48,32,24,16 icon.ico
render 64 >tray-idle.png
stroke="fill='none' stroke-width='5' stroke-linecap='round'"
badged '#2563eb' "<path d='M47 39a8 8 0 1 1-8 8' stroke='#fff' $stroke/>" >tray-working.png
badged '#f5a623' "<path d='M47 38v9m0 8v.1' stroke='#241a04' $stroke/>" >tray-attention.png

# The side of the installer's last page, in the one format that NSIS shows.
render 96 | convert -size 164x314 'xc:#e2f4f1' - -gravity north -geometry +0+56 -composite \
  -alpha off -type palette -compress none BMP3:../packaging/windows/sidebar.bmp
