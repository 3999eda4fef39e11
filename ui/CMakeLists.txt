set(CMAKE_AUTOMOC ON)

# The only target that knows Qt3D: a draw list goes in, and an image comes out.
file(GLOB view3d_sources CONFIGURE_DEPENDS view3d/*.cpp)
file(GLOB paint_sources CONFIGURE_DEPENDS paint/*.cpp view2d/*.cpp)
add_library(hitscope_paint STATIC ${paint_sources})
target_link_libraries(hitscope_paint PUBLIC hitscope_present Qt6::Widgets Qt6::Svg)
target_compile_definitions(hitscope_paint PUBLIC QT_NO_KEYWORDS QT_NO_CAST_TO_ASCII HITSCOPE_VERSION="${PROJECT_VERSION}")
add_library(hitscope_view3d STATIC ${view3d_sources})
target_link_libraries(hitscope_view3d PUBLIC hitscope_paint PRIVATE Qt6::3DCore Qt6::3DRender)

file(GLOB ui_sources CONFIGURE_DEPENDS document/*.cpp document/*.h tools/*.cpp export/*.cpp models/*.cpp panels/*.cpp window/*.cpp window/files.h)
file(RELATIVE_PATH installed_scenes ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/hitscope/scenes)
add_library(hitscope_ui STATIC ${ui_sources})
target_link_libraries(hitscope_ui PUBLIC hitscope_view3d)
target_compile_definitions(hitscope_ui PRIVATE HITSCOPE_INSTALLED_SCENES="${installed_scenes}")
