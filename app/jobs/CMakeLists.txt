target_sources(strideview_jobs PRIVATE
    background_job.cpp
    live_session.cpp
    live_session_subjects.cpp
    live_survey.cpp
    load_job.cpp
    run_job.cpp
    stored_source.cpp
    trace_jobs.cpp
    transcript.cpp
    workload.cpp)
add_subdirectory(own_kernel)
