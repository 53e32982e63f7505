; The installer: for one user, with no administrator. make-installer defines FILES, VERSION and OUT.
Target amd64-unicode
SetCompressor /SOLID lzma
SetCompressorDictSize 64 ; MB; so the second of the two programs, nearly a copy, costs little
RequestExecutionLevel user
ManifestDPIAware true

!include MUI2.nsh
!define CLASSES "Software\Classes"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\AttentionLab"
!define PROGRAM "$INSTDIR\attention-lab.exe"

Name "Attention Lab"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Attention Lab"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
BrandingText "Attention Lab ${VERSION}"

!define MUI_ICON "${FILES}/attention-lab.ico"
!define MUI_UNICON "${FILES}/attention-lab.ico"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro Associate SUFFIX TYPE DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\${SUFFIX}" "" "${TYPE}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\${TYPE}\DefaultIcon" "" '"${PROGRAM}",0'
    WriteRegStr HKCU "${CLASSES}\${TYPE}\shell\open\command" "" '"${PROGRAM}" --desktop "%1"'
!macroend

; A suffix that another program has taken since stays with that one.
!macro Dissociate SUFFIX TYPE
    DeleteRegKey HKCU "${CLASSES}\${TYPE}"
    ReadRegStr $0 HKCU "${CLASSES}\${SUFFIX}" ""
    ${If} $0 == "${TYPE}"
        DeleteRegKey HKCU "${CLASSES}\${SUFFIX}"
    ${EndIf}
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${FILES}/installed/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    SetOutPath "$DOCUMENTS" ; where the shortcut starts the program
    CreateShortcut "$SMPROGRAMS\Attention Lab.lnk" "${PROGRAM}"
    !insertmacro Associate .attn AttentionLab.Scene "Attention Lab scene"
    !insertmacro Associate .lesson AttentionLab.Lesson "Attention Lab lesson"
    !insertmacro TellExplorer

    WriteRegStr HKCU "${LISTED}" DisplayName "Attention Lab"
    WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTED}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTED}" NoModify 1
    WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

; Only what was installed is removed, each file by its name. Settings, progress and models stay.
Section Uninstall
    ClearErrors
    Delete "${PROGRAM}"
    Delete "$INSTDIR\attention-lab.com"
    ${If} ${Errors}
        MessageBox MB_ICONEXCLAMATION "Attention Lab is still open. Close it, and uninstall again." /SD IDOK
        Abort
    ${EndIf}
    !include "${FILES}/remove.nsh"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "$SMPROGRAMS\Attention Lab.lnk"
    !insertmacro Dissociate .attn AttentionLab.Scene
    !insertmacro Dissociate .lesson AttentionLab.Lesson
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${LISTED}"
SectionEnd
