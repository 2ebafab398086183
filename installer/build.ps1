# Makes the Windows .msi under target\installer. Needs Maven, the WiX Toolset 3, and JAVA_HOME set to a JDK.
$ErrorActionPreference = 'Stop'
Set-Location (Split-Path $PSScriptRoot)

function Invoke-Tool([string] $Program, [string[]] $Arguments) {
    & $Program $Arguments
    if ($LASTEXITCODE -ne 0) { throw "$Program failed with exit code $LASTEXITCODE." }
}

if (-not $env:JAVA_HOME) { throw 'Set JAVA_HOME to the JDK that the package is to carry.' }
$jdk = $env:JAVA_HOME
$work = 'target\packaging'
$work, 'target\installer' | Where-Object { Test-Path $_ } | Remove-Item -Recurse -Force

Invoke-Tool mvn '-B', '-q', '-Dquick', '-Dmaven.test.skip', 'package'
Invoke-Tool mvn '-B', '-q', '-Pnotices'
$version = (Get-Content -Raw target\maven-archiver\pom.properties | ConvertFrom-StringData).version
Copy-Item target\plumbline.jar "$work\input"
Copy-Item installer\licenses\*, src\main\resources\dev\plumbline\ui\kit\PlumblineSans-LICENSE.txt "$work\input\licenses"

Invoke-Tool "$jdk\bin\jlink" '@installer/jlink.args', '--output', "$work\runtime"
Invoke-Tool "$work\runtime\bin\java" '-Xshare:dump'

# jpackage has no option for the PATH, so the entry is added to this JDK's own WiX source.
Invoke-Tool "$jdk\bin\jimage" 'extract', '--dir', "$work\jdk", '--include', 'regex:.*/main\.wxs', "$jdk\lib\modules"
$source = Get-ChildItem "$work\jdk" -Recurse -Filter main.wxs | Get-Content -Raw
if (-not $source.Contains('</Feature>')) { throw "This JDK's main.wxs has no feature to add the PATH entry to." }
$source = $source.Replace('</Feature>', (Get-Content -Raw installer\windows\path.wxi) + '</Feature>')
New-Item "$work\wix\main.wxs" -Force -Value $source | Out-Null

Invoke-Tool "$jdk\bin\jpackage" '@installer/jpackage.args', '@installer/windows/jpackage.args', '--app-version', $version
Move-Item target\installer\*.msi "target\installer\plumbline-$version-windows-x64.msi"
Get-ChildItem target\installer
