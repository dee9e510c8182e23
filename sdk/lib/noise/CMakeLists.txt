add_library(strake_noise STATIC fast_aes.cpp noise.cpp)
add_library(strake::noise ALIAS strake_noise)
target_link_libraries(strake_noise PUBLIC strake::sdk PRIVATE PkgConfig::sodium ${CMAKE_DL_LIBS})

find_path(IPSEC_MB_HEADERS intel-ipsec-mb.h)
if(IPSEC_MB_HEADERS)
    target_compile_definitions(strake_noise PRIVATE STRAKE_HAS_IPSEC_MB LINUX NO_COMPAT_IMB_API_053)
    target_include_directories(strake_noise SYSTEM PRIVATE "${IPSEC_MB_HEADERS}")
endif()
