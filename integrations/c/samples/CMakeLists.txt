cmake_minimum_required(VERSION 3.16)
project(callboard_samples C CXX)

include(../callboard.cmake)

add_executable(evacuation evacuation.c)
target_compile_features(evacuation PRIVATE c_std_99)
target_link_libraries(evacuation PRIVATE Callboard::static)

add_executable(unreal_axes unreal_axes.cpp)
target_compile_features(unreal_axes PRIVATE cxx_std_20)
target_link_libraries(unreal_axes PRIVATE Callboard::shared)

# Windows looks for a library beside the program.
if(WIN32)
    add_custom_command(TARGET unreal_axes POST_BUILD
        COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:Callboard::shared> $<TARGET_FILE_DIR:unreal_axes>)
endif()
