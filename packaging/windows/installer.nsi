; The per-user installer. `cargo xtask package` defines VERSION, FILES, ICON and OUTPUT.

Unicode true
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor /SOLID lzma

!define NAME "DSH Vacuum"
!define APP "dsh-vacuum-app.exe"
!define IDENTIFIER "app.dsh-vacuum.desktop"
!define WINDOWS_KEY "Software\Microsoft\Windows\CurrentVersion"
!define RUN_KEY "${WINDOWS_KEY}\Run"
!define UNINSTALL_KEY "${WINDOWS_KEY}\Uninstall\${NAME}"
!define TOAST_KEY "Software\Classes\AppUserModelId\${IDENTIFIER}"
!define WEBVIEW_KEY "Microsoft\EdgeUpdate\Clients\{F3017226-FE2A-4295-8BDF-00C3A9A7E4C5}"
!define WEBVIEW_PAGE "https://developer.microsoft.com/microsoft-edge/webview2/consumer/"
!define IN_USE "$INSTDIR\replaced"

Name "${NAME}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${UNINSTALL_KEY}" InstallLocation
BrandingText "${NAME} ${VERSION}"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "${NAME}"
VIAddVersionKey /LANG=0 FileDescription "${NAME}"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "MIT licence"

!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP sidebar.bmp
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_FINISHPAGE_RUN "$INSTDIR\${APP}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(HomeStays)"
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; NSIS picks by Windows' display language.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese
LangString StartAtLogin ${LANG_ENGLISH} "Start in the tray when I sign in"
LangString StartAtLogin ${LANG_SIMPCHINESE} "登录时在托盘中启动"
LangString NoWebView ${LANG_ENGLISH} "The window of ${NAME} needs Microsoft Edge WebView2, which is not installed. The tray and the command line work without it.$\n$\nOpen Microsoft's download page now?"
LangString NoWebView ${LANG_SIMPCHINESE} "${NAME} 的窗口需要 Microsoft Edge WebView2，但这台电脑尚未安装。托盘和命令行不受影响。$\n$\n现在打开微软的下载页面吗？"
LangString HomeStays ${LANG_ENGLISH} "${NAME} will be removed from this folder. Your DSH sessions, their backups and your settings stay."
LangString HomeStays ${LANG_SIMPCHINESE} "将从以下文件夹移除 ${NAME}。你的 DSH 会话、备份和设置都会保留。"

Var WasRunning

; Sets the error flag while the app runs, since Windows lets nobody write to a running program.
!macro ProbeApp
  ClearErrors
  ${If} ${FileExists} "$INSTDIR\${APP}"
    FileOpen $0 "$INSTDIR\${APP}" a
    FileClose $0
  ${EndIf}
!macroend

; A program in use, such as the command line serving DSH's tool, can be moved but not deleted.
!macro Retire FILE
  Delete "$INSTDIR\${FILE}"
  ${If} ${FileExists} "$INSTDIR\${FILE}"
    CreateDirectory "${IN_USE}"
    GetTempFileName $0 "${IN_USE}"
    Delete $0
    Rename "$INSTDIR\${FILE}" $0
  ${EndIf}
!macroend

!macro RemovePrograms
  !insertmacro ProbeApp
  ${If} ${Errors}
    StrCpy $WasRunning 1
    ExecWait '"$INSTDIR\${APP}" --quit'
    ; It first brings the log that it is working on to a safe end.
    ${For} $1 1 120
      !insertmacro ProbeApp
      ${IfNotThen} ${Errors} ${|} ${Break} ${|}
      Sleep 250
    ${Next}
  ${EndIf}
  Delete "${IN_USE}\*.tmp"
  RMDir "${IN_USE}"
  !insertmacro Retire "${APP}"
  !insertmacro Retire "dsh-vacuum.exe"
  !insertmacro Retire "WebView2Loader.dll"
!macroend

Section "${NAME}" PROGRAMS
  SectionIn RO
  !insertmacro RemovePrograms
  SetOutPath $INSTDIR
  File "${FILES}\*"
  File /oname=icon.ico "${ICON}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "$INSTDIR\${APP}"

  WriteRegStr HKCU "${TOAST_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${TOAST_KEY}" IconUri "$INSTDIR\icon.ico"

  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayName "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" DisplayIcon "$INSTDIR\${APP}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" Publisher "${NAME}"
  WriteRegStr HKCU "${UNINSTALL_KEY}" InstallLocation $INSTDIR
  WriteRegStr HKCU "${UNINSTALL_KEY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${UNINSTALL_KEY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" NoRepair 1
  SectionGetSize ${PROGRAMS} $0
  WriteRegDWORD HKCU "${UNINSTALL_KEY}" EstimatedSize $0

  DeleteRegValue HKCU "${RUN_KEY}" "${NAME}"
SectionEnd

Section "$(StartAtLogin)" LOGIN
  WriteRegStr HKCU "${RUN_KEY}" "${NAME}" '"$INSTDIR\${APP}" --tray'
SectionEnd

Section -WebView
  ; An absent runtime has no version, or 0.0.0.0.
  ReadRegStr $0 HKLM "Software\WOW6432Node\${WEBVIEW_KEY}" pv
  ReadRegStr $1 HKCU "Software\${WEBVIEW_KEY}" pv
  ${If} $0 = 0
  ${AndIf} $1 = 0
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONINFORMATION "$(NoWebView)" /SD IDNO IDYES`
    ExecShell open "${WEBVIEW_PAGE}"
  ${EndIf}
SectionEnd

Function .onInit
  SetRegView 64
  ; An upgrade keeps the user's choice about starting at login.
  ReadRegStr $0 HKCU "${UNINSTALL_KEY}" DisplayVersion
  ReadRegStr $1 HKCU "${RUN_KEY}" "${NAME}"
  ${If} $0 != ""
  ${AndIf} $1 == ""
    !insertmacro UnselectSection ${LOGIN}
  ${EndIf}
FunctionEnd

Function .onInstSuccess
  ${If} ${Silent}
  ${AndIf} $WasRunning = 1
    Exec '"$INSTDIR\${APP}" --tray'
  ${EndIf}
FunctionEnd

; Deletes files by name only, so whatever else the folder holds is safe.
Section Uninstall
  !insertmacro RemovePrograms
  Delete "$INSTDIR\DEPENDENCIES.txt"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  Delete "$SMPROGRAMS\${NAME}.lnk"
  DeleteRegValue HKCU "${RUN_KEY}" "${NAME}"
  DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" "${NAME}"
  DeleteRegKey HKCU "${TOAST_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
