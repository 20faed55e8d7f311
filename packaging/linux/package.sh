# Sourced by packaging/build. Makes the portable archive and the .deb from one jpackage image.
# jpackage's own .deb would put no command on the path, and its installer fails on a machine that has no desktop.

cp "$root/scripts/launch.sh" "$app"
package_with --type app-image --app-version "$version" --icon "$here/icon.png" --dest "$work"
image=$work/Scrutineer
install "$here/scrutineer" "$image"
cp -r "$root/samples/elections" "$image/samples"
"$here/linux/manual" "$image/scrutineer" >"$image/scrutineer.1"
"$image/scrutineer" completion >"$image/completion.bash"

# A USB stick's file system has no links.
tar --create --gzip --dereference --hard-dereference --sort=name --owner=0 --group=0 \
  --file "$dist/$name-linux-$(uname -m).tar.gz" --directory "$work" Scrutineer

if command -v dpkg-deb >/dev/null; then
  deb=$work/deb
  architecture=$(dpkg --print-architecture)
  mkdir -p "$deb"/{DEBIAN,opt,usr/bin,usr/share/{man/man1,doc/scrutineer}}
  cp -a "$image" "$deb/opt/scrutineer"
  ln -s /opt/scrutineer/scrutineer "$deb/usr/bin/scrutineer"
  gzip -9n <"$image/scrutineer.1" >"$deb/usr/share/man/man1/scrutineer.1.gz"
  install -Dm644 "$image/completion.bash" "$deb/usr/share/bash-completion/completions/scrutineer"
  install -Dm644 "$here/linux/scrutineer.desktop" "$deb/usr/share/applications/scrutineer.desktop"
  install -Dm644 "$here/icon.svg" "$deb/usr/share/icons/hicolor/scalable/apps/scrutineer.svg"
  cat "$root/LICENSE" "$app/THIRD-PARTY-NOTICES.txt" >"$deb/usr/share/doc/scrutineer/copyright"
  cp -r "$root"/docs/* "$deb/usr/share/doc/scrutineer"
  sed "s/@VERSION@/$version/; s/@ARCHITECTURE@/$architecture/; s/@SIZE@/$(du -sk "$deb" | cut -f 1)/" \
    "$here/linux/control" >"$deb/DEBIAN/control"
  dpkg-deb --root-owner-group -Zgzip --build "$deb" "$dist/scrutineer_${version}_$architecture.deb" >/dev/null
fi
