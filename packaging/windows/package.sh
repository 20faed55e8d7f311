# Sourced by packaging/build, in Git Bash. Untried: it has never been run on Windows. The installer needs the WiX toolset.
# The command line is a script, since a launcher that jpackage makes exits as a failed election does when Java cannot start.

printf '%s\n' "${JVM_OPTIONS[@]}" -XX:+UseParallelGC --add-modules=jdk.incubator.vector >"$app/jvm.options"
windows=(--app-version "$version" --icon "$here/windows/icon.ico" --app-content "$here/windows/scrutineer-cli.cmd")
package_with --type app-image "${windows[@]}" --dest "$work"
"$JAVA_HOME/bin/jar" --create --no-manifest --file "$dist/$name-windows.zip" -C "$work" Scrutineer
package_with --type msi "${windows[@]}" --win-menu --win-dir-chooser --dest "$dist"
