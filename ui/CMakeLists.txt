add_library(lab_ui INTERFACE)
target_link_libraries(lab_ui INTERFACE lab_core Qt6::Widgets)
