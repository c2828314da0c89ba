ssf_library(ssf_import_ink USES ssf_import)
