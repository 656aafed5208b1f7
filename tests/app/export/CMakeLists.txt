target_sources(app_tests PRIVATE
    browser.cpp
    export_test.cpp
    web_page_test.cpp)
add_suites(Export WebPage)
