add_executable(train-classroom tools/train_classroom.cpp)
target_link_libraries(train-classroom lab_core)
