ssf_library(ssf_image_writer USES ssf_ir ssf_image)
