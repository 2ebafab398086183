# shellcheck shell=bash
# Drives a real window. It learns what is on screen as a user does, by reading it, so the package needs no test hooks.

start_display() {
    # Xvfb picks a free display, unless PROOF_DISPLAY names one, and writes its number once it is ready.
    Xvfb ${PROOF_DISPLAY:+"$PROOF_DISPLAY"} -displayfd 3 -screen 0 1400x900x24 -nolisten tcp -noreset \
        3>"$scratch/display" 2>"$results/display.log" &
    desktop=($!)
    await "the display" test -s "$scratch/display"
    DISPLAY=:$(<"$scratch/display")
    export DISPLAY
    HOME=$scratch openbox --startup "touch $scratch/managed" >>"$results/display.log" 2>&1 &
    desktop=($! "${desktop[@]}")
    await "the window manager" test -e "$scratch/managed"
}

has_focus() {
    kill -0 "$app" || fail "the console has exited"
    [[ $(xdotool getactivewindow getwindowname 2>/dev/null) =~ $1 ]]
}

open_window() {
    become_user "${@:2}" >>"$results/console.log" 2>&1 &
    app=$!
    await "a window titled $1" has_focus "$1"
    window=$(xdotool getactivewindow)
    # The regions that are read, and the one button that is found by its place, assume this size.
    xdotool windowsize "$window" 1280 720
}

has_exited() {
    ! kill -0 "$app" 2>/dev/null
}

close_window() {
    press alt+F4
    await "the console to exit" has_exited
    wait "$app" || fail "the console exited with code $?"
    app=''
}

press() {
    xdotool key "$1"
}

enter() {
    xdotool type "$1"
    press Return
}

# Reading takes a second, which is wasted on a screen that is still changing. A blinking caret rests for long enough.
capture() {
    local before='' now
    for _ in {1..10}; do
        import -silent -window "$window" "$scratch/window.ppm"
        now=$(cksum <"$scratch/window.ppm")
        [[ $now != "$before" ]] || break
        before=$now
        sleep 0.15
    done
}

reads() {
    capture
    convert "$scratch/window.ppm" -crop "1120x${height}+160+$top" +repage -colorspace gray -resize 200% -depth 8 \
        "$scratch/part.pgm"
    OMP_THREAD_LIMIT=1 tesseract "$scratch/part.pgm" - --psm 11 tsv 2>/dev/null | awk -F'\t' '$1 == 5' >"$scratch/words"
    cut -f12 "$scratch/words" | tr '\n' ' ' | tee "$results/last-read.txt" | grep -E "$1" >/dev/null
}

# see NAME PATTERN [top|bottom]: waits for the text beside the sidebar, then keeps a screenshot.
see() {
    case ${3:-} in
    top) top=48 height=290 ;;
    bottom) top=360 height=360 ;;
    *) top=48 height=672 ;;
    esac
    await "'$2' on the $1 screen" reads "$2"
    shots=$((${shots:-0} + 1))
    convert "$scratch/window.ppm" "$results/$(printf %02d $shots)-$1.png"
}

# Clicks two words that the last `see` read.
click() {
    local x y
    read -r x y < <(awk -F'\t' -v wanted="$1" '
        last " " $12 == wanted { print int($7 / 2), int(($8 + $10 / 2) / 2); exit }
        { last = $12 }' "$scratch/words") || fail "'$1' is not on screen"
    xdotool mousemove --window "$window" $((x + 160)) $((y + top)) click 1
}

# The button at the end of a screen's title row, whose white text does not read reliably.
click_main_action() {
    xdotool mousemove --window "$window" 1220 78 click 1
}

save_as() {
    await "the file chooser" has_focus '^Export'
    press ctrl+a
    enter "$1"
    await "the file $1" test -s "$1"
    await "the console to have the focus again" has_focus Plumbline
}
