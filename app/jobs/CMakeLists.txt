target_sources(strideview_app PRIVATE
    background_job.cpp
    live_session.cpp
    live_session_subjects.cpp
    live_survey.cpp
    load_job.cpp
    run_job.cpp
    trace_jobs.cpp
    workload.cpp)
