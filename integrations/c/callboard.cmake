# include() this, and link to Callboard::shared or Callboard::static.
# CALLBOARD_LIBRARY_DIR is the folder that has the libraries: by default, lib beside this file or a checkout's release build.

set(callboard_libraries "${CMAKE_CURRENT_LIST_DIR}/lib")
if(NOT EXISTS "${callboard_libraries}")
    set(callboard_libraries "${CMAKE_CURRENT_LIST_DIR}/../../target/release")
endif()
set(CALLBOARD_LIBRARY_DIR "${callboard_libraries}" CACHE PATH "The folder that has Callboard's libraries")

add_library(Callboard::shared SHARED IMPORTED)
add_library(Callboard::static STATIC IMPORTED)
set_target_properties(Callboard::shared Callboard::static PROPERTIES
    INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_LIST_DIR}/include")
set_target_properties(Callboard::shared PROPERTIES
    IMPORTED_LOCATION "${CALLBOARD_LIBRARY_DIR}/${CMAKE_SHARED_LIBRARY_PREFIX}callboard_c${CMAKE_SHARED_LIBRARY_SUFFIX}")
set_target_properties(Callboard::static PROPERTIES
    IMPORTED_LOCATION "${CALLBOARD_LIBRARY_DIR}/${CMAKE_STATIC_LIBRARY_PREFIX}callboard_c${CMAKE_STATIC_LIBRARY_SUFFIX}")

if(WIN32)
    set_target_properties(Callboard::shared PROPERTIES IMPORTED_IMPLIB "${CALLBOARD_LIBRARY_DIR}/callboard_c.dll.lib")
    target_link_libraries(Callboard::static INTERFACE advapi32 bcrypt dbghelp ntdll userenv ws2_32)
elseif(APPLE)
    target_link_libraries(Callboard::static INTERFACE iconv "-framework CoreFoundation")
else()
    target_link_libraries(Callboard::static INTERFACE dl m pthread)
endif()
