@echo off
rem The command line of the packaged application. JAVA_OPTS is passed to Java, for example JAVA_OPTS=-Xmx4g.
rem Java exits with 1 when it cannot start, so the verdicts come as 100 to 104, and every other status is an error.
setlocal
"%~dp0runtime\bin\java.exe" "@%~dp0app\jvm.options" -Dscrutineer.exit.offset=100 %JAVA_OPTS% -jar "%~dp0app\scrutineer.jar" %*
if errorlevel 105 goto error
if errorlevel 104 exit /b 4
if errorlevel 103 exit /b 3
if errorlevel 102 exit /b 2
if errorlevel 101 exit /b 1
if errorlevel 100 exit /b 0
:error
echo scrutineer: Java ended before there was a verdict. This says nothing about the election. 1>&2
exit /b 4
