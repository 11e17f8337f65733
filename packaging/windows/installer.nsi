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
!define WEBVIEW_PROFILE "$LOCALAPPDATA\${IDENTIFIER}\EBWebView"
!define IN_USE "$INSTDIR\replaced"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"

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
!include Win\COM.nsh
!include Win\Propkey.nsh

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
LangString FilesRemain ${LANG_ENGLISH} "These DSH homes still hold backups or set-aside sessions:$\n$\n$1$\nThey will stay on the disk. To delete them or put them back, open ${NAME} first and go to Space.$\n$\nUninstall anyway?"
LangString FilesRemain ${LANG_SIMPCHINESE} "以下 DSH 主目录中还有备份或已移出的会话：$\n$\n$1$\n卸载后它们仍会留在磁盘上。如需删除或恢复，请先打开 ${NAME}，在“空间”页处理。$\n$\n仍要卸载吗？"

Var WasRunning

; Sets the error flag while the app runs, since Windows lets nobody write to a running program.
!macro CheckAppClosed
  ClearErrors
  ${If} ${FileExists} "$INSTDIR\${APP}"
    FileOpen $0 "$INSTDIR\${APP}" a
    FileClose $0
  ${EndIf}
!macroend

; A program in use, such as the command line serving DSH's tool, can be moved but not deleted.
!macro RemoveOrMove FILE
  Delete "$INSTDIR\${FILE}"
  ${If} ${FileExists} "$INSTDIR\${FILE}"
    CreateDirectory "${IN_USE}"
    GetTempFileName $0 "${IN_USE}"
    Delete $0
    Rename "$INSTDIR\${FILE}" $0
  ${EndIf}
!macroend

!macro RemovePrograms
  !insertmacro CheckAppClosed
  ${If} ${Errors}
    StrCpy $WasRunning 1
    ExecWait '"$INSTDIR\${APP}" --quit'
    ; It first brings the log that it is working on to a safe end.
    ${For} $1 1 120
      !insertmacro CheckAppClosed
      ${IfNotThen} ${Errors} ${|} ${Break} ${|}
      Sleep 250
    ${Next}
  ${EndIf}
  Delete "${IN_USE}\*.tmp"
  RMDir "${IN_USE}"
  !insertmacro RemoveOrMove "${APP}"
  !insertmacro RemoveOrMove "dsh-vacuum.exe"
  !insertmacro RemoveOrMove "WebView2Loader.dll"
!macroend

; Windows keeps an app's toasts in the notification centre if its shortcut has its AppUserModelID.
Function SetShortcutIdentity
  !insertmacro ComHlpr_CreateInProcInstance ${CLSID_ShellLink} ${IID_IPersistFile} r0 ""
  ${If} $0 P<> 0
    ${IPersistFile::Load} $0 '("${SHORTCUT}",${STGM_READWRITE}).r2'
    ${IUnknown::QueryInterface} $0 '("${IID_IPropertyStore}",.r1)'
    ${If} $2 >= 0
    ${AndIf} $1 P<> 0
      System::Call '*${SYSSTRUCT_PROPERTYKEY}(${PKEY_AppUserModel_ID})p.r2'
      System::Call '*(&w${NSIS_MAX_STRLEN} "${IDENTIFIER}")p.r3'
      System::Call '*${SYSSTRUCT_PROPVARIANT}(${VT_LPWSTR},,p r3)p.r4'
      ${IPropertyStore::SetValue} $1 '($2,$4)'
      ${IPropertyStore::Commit} $1 ""
      ${IPersistFile::Save} $0 '("${SHORTCUT}",1)'
      System::Free $2
      System::Free $3
      System::Free $4
    ${EndIf}
    !insertmacro ComHlpr_SafeRelease $1
    !insertmacro ComHlpr_SafeRelease $0
  ${EndIf}
FunctionEnd

Section "${NAME}" PROGRAMS
  SectionIn RO
  !insertmacro RemovePrograms
  SetOutPath $INSTDIR
  File "${FILES}\*"
  File /oname=icon.ico "${ICON}"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "${SHORTCUT}" "$INSTDIR\${APP}"
  Call SetShortcutIdentity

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

; Once the programs are gone, nothing shows what we have left in a home. So ask first.
Function un.onInit
  InitPluginsDir
  nsExec::Exec /TIMEOUT=30000 '"$INSTDIR\dsh-vacuum.exe" leftovers --out "$PLUGINSDIR\homes.txt"'
  Pop $0
  StrCpy $1 ""
  ClearErrors
  FileOpen $0 "$PLUGINSDIR\homes.txt" r
  ${DoUntil} ${Errors}
    FileReadUTF16LE $0 $2
    StrCpy $1 "$1$2"
  ${Loop}
  FileClose $0
  ${If} $1 != ""
  ${AndIf} ${Cmd} `MessageBox MB_YESNO|MB_ICONEXCLAMATION|MB_DEFBUTTON2 "$(FilesRemain)" /SD IDYES IDNO`
    Abort
  ${EndIf}
FunctionEnd

; In the program folder it deletes files by name only, so whatever else is there is safe.
Section Uninstall
  !insertmacro RemovePrograms
  Delete "$INSTDIR\DEPENDENCIES.txt"
  Delete "$INSTDIR\LICENSE.txt"
  Delete "$INSTDIR\icon.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir $INSTDIR
  RMDir /r "${WEBVIEW_PROFILE}"
  RMDir "$LOCALAPPDATA\${IDENTIFIER}"
  Delete "${SHORTCUT}"
  DeleteRegValue HKCU "${RUN_KEY}" "${NAME}"
  DeleteRegValue HKCU "${WINDOWS_KEY}\Explorer\StartupApproved\Run" "${NAME}"
  DeleteRegKey HKCU "${TOAST_KEY}"
  DeleteRegKey HKCU "${UNINSTALL_KEY}"
SectionEnd
