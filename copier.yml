_subdirectory: templates/bot
