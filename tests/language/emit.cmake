# Compiles STORY to SOURCE in the namespace NAME. These stories have no art, so their warnings are kept off the log.
execute_process(COMMAND "${SSFC}" "${STORY}" -o "${SOURCE}" --no-main --name "${NAME}" --allow-missing-assets
    RESULT_VARIABLE failed ERROR_VARIABLE diagnostics)
if(failed)
    message(FATAL_ERROR "${diagnostics}")
endif()
# ssfc leaves an unchanged file alone, so a stamp records that it ran.
file(TOUCH "${SOURCE}.stamp")
