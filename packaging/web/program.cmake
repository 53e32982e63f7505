# How the program is linked for a browser. make-site puts the page around it.
set(bridge "${CMAKE_CURRENT_LIST_DIR}/bridge.js")
set_target_properties(attention-lab PROPERTIES LINK_DEPENDS "${bridge}")
target_link_libraries(attention-lab PRIVATE embind)
qt_import_plugins(attention-lab EXCLUDE_BY_TYPE imageformats INCLUDE Qt6::QSvgPlugin)

# Not -Os or -O3: at those, this Emscripten drops exports that its threads need. A thread that isn't in the pool
# starts only once the page's own thread is idle.
target_link_options(attention-lab PRIVATE -O2 "SHELL:--js-library ${bridge}" -Wno-pthreads-mem-growth
    -sMODULARIZE -sEXPORT_NAME=attentionLab -sENVIRONMENT=web,worker
    -sEXPORTED_RUNTIME_METHODS=UTF16ToString,stringToUTF16,JSEvents,specialHTMLTargets,FS,callMain
    -sINITIAL_MEMORY=128MB -sMAXIMUM_MEMORY=4GB -sDEFAULT_PTHREAD_STACK_SIZE=2MB
    -sPTHREAD_POOL_SIZE=4 -sPTHREAD_POOL_SIZE_STRICT=0)
