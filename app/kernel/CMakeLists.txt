target_sources(strideview_widgets PRIVATE
    kernel_attempt.cpp
    kernel_session.cpp
    kernel_tracer.cpp
    launch_form.cpp
    race_view.cpp
    remembered_choices.cpp)
