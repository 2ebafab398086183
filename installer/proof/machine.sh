# shellcheck shell=bash
# The proof's checks, its temporary user, and the undoing of all that it does to the machine.

step() {
    printf '%3d s  %s\n' $SECONDS "$1"
}

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

check() {
    "${@:2}" >&2 || fail "$1"
}

await() {
    local deadline=$((SECONDS + ${PROOF_PATIENCE:-90}))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "waited in vain for $1"
        sleep 0.2
    done
}

# Takes the place of the calling shell, so that a background job's id is the program's own.
become_user() {
    exec setpriv --reuid "$user" --regid "$user" --init-groups env -i HOME="$home" PATH="$scratch/bin" LANG=C.UTF-8 \
        DISPLAY="$DISPLAY" DBUS_SESSION_BUS_ADDRESS=disabled: NO_AT_BRIDGE=1 GSETTINGS_BACKEND=memory "$@"
}

as_user() {
    (become_user "$@")
}

prepare_machine() {
    ((EUID == 0)) || fail "installing a package takes root"
    [[ ! -e /opt/plumbline ]] || fail "Plumbline is installed here, and the proof would remove it"
    compgen -G "$checkout/target/installer/*.deb" >/dev/null || fail "run installer/build first"
    umask 022
    rm -rf "$results"
    mkdir "$results"
    scratch=$(mktemp -d /tmp/plumbline-proof.XXXXXX)
    chmod 755 "$scratch"
    user=plumbline-proof-$$
    home=$scratch/home
    data=$home/.local/share/plumbline
    app='' desktop=()
    trap clean_up EXIT
    useradd --user-group --create-home --home-dir "$home" "$user"
    cd "$home"

    # The user's PATH: all of /usr/bin, as it will be once the package is there, but for Java.
    mkdir "$scratch/bin"
    ln -s /usr/bin/* /usr/bin/plumbline "$scratch/bin"
    rm -f "$scratch"/bin/java*
}

clean_up() {
    local code=$? process pid_file
    set +e
    if ((code != 0)) && [[ -n $app ]]; then
        import -window root "$results/failure.png"
        tail -n 30 "$results/console.log" >&2
        echo "See $results." >&2
    fi
    for process in $app "${desktop[@]}"; do
        kill "$process" 2>/dev/null
        wait "$process"
    done
    # Only a console that crashed leaves its server behind.
    for pid_file in "$data"/*/data/postmaster.pid; do
        [[ -f $pid_file ]] || continue
        process=$(head -1 "$pid_file")
        as_user kill -QUIT "$process" && timeout 20 tail --pid "$process" -f /dev/null
    done
    cp "$data/logs/plumbline.log" "$results" 2>/dev/null
    chown -R --reference "$checkout" "$results"
    cd /
    dpkg --purge plumbline >/dev/null 2>&1
    userdel "$user"
    rm -rf "$scratch"
    exit $code
}
