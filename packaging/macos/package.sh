# Sourced by packaging/build. Untried: it has never been run on macOS. The image is neither signed nor notarised.
# The command line is Scrutineer.app/Contents/app/scrutineer.

cp "$root/scripts/launch.sh" "$here/scrutineer" "$app"
sips --setProperty format icns "$here/icon.png" --out "$work/icon.icns" >/dev/null
# macOS refuses a version that begins with 0.
package_with --type dmg --app-version "${version/#0./1.}" --icon "$work/icon.icns" \
  --mac-package-identifier org.scrutineer --dest "$work"
mv "$work"/Scrutineer-*.dmg "$dist/$name-macos-$(uname -m).dmg"
