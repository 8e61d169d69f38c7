@echo off
rem The heddle command on Windows. The flags are those of scripts/jvm.sh.
setlocal
set "HEDDLE_JAVA=java"
if defined JAVA_HOME set "HEDDLE_JAVA=%JAVA_HOME%\bin\java.exe"
"%HEDDLE_JAVA%" --enable-native-access=ALL-UNNAMED --add-exports java.base/jdk.internal.misc=ALL-UNNAMED ^
  -XX:+UseSerialGC -XX:-UsePerfData -Dorg.lwjgl.util.NoHashChecks=true %HEDDLE_JAVA_OPTS% ^
  -cp "%~dp0..\lib\*" dev.heddle.cli.internal.Main %*
exit /b %ERRORLEVEL%
