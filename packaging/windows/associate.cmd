@echo off
rem Makes .haversack files open in the haversack.exe beside this script, for the current user.
set "classes=HKCU\Software\Classes"
reg add "%classes%\.haversack" /f /ve /d "Haversack.Sheet"
reg add "%classes%\Haversack.Sheet" /f /ve /d "Haversack inventory sheet"
reg add "%classes%\Haversack.Sheet\DefaultIcon" /f /ve /d "%~dp0haversack.exe,0"
reg add "%classes%\Haversack.Sheet\shell\open\command" /f /ve /d "\"%~dp0haversack.exe\" \"%%1\""
