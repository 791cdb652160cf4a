#!/bin/sh
# Hands the TV its key in a private page, since a command line can be read by any user.
set -eu
link=$(/usr/local/bin/mexico link --room --host localhost --plain)
printf '<meta http-equiv="refresh" content="0; url=%s">\n' "$link" |
    runuser -u mexico-tv -- tee /run/mexico-tv/start.html >/dev/null
