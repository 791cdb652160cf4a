#!/bin/sh
# The `mexico` command on an installed box: it works on the service's data.
[ "$(id -u)" = 0 ] || exec sudo "$0" "$@"
MEXICO_DATA=/var/lib/mexico MEXICO_HOTSPOT=/etc/mexico-hotspot /opt/mexico/current/bin/mexico "$@"
status=$?
chown -R mexico: /var/lib/mexico # a restored database must belong to the service
exit $status
