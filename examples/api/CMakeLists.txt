cmake_minimum_required(VERSION 3.16)
project(validate LANGUAGES CXX)

find_package(tbc REQUIRED)

add_executable(validate validate.cpp)
target_link_libraries(validate PRIVATE tbc::tbc)
