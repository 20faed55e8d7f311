# Sourced by packaging/build, in Git Bash. Untried: it has never been run on Windows. The installer needs the WiX toolset.
# The command line is scrutineer-cli.exe, since Windows could not tell scrutineer.exe from the window's Scrutineer.exe.

windows=(--app-version "$version" --icon "$here/windows/icon.ico" --add-launcher "scrutineer-cli=$here/windows/cli.properties")
package_with --type app-image "${windows[@]}" --dest "$work"
"$JAVA_HOME/bin/jar" --create --no-manifest --file "$dist/$name-windows.zip" -C "$work" Scrutineer
package_with --type msi "${windows[@]}" --win-menu --win-dir-chooser --dest "$dist"
