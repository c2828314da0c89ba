find_package(nlohmann_json REQUIRED)

ssf_program(ssfc USES
    nlohmann_json::nlohmann_json
    ssf_driver
    ssf_dump
    ssf_emit
    ssf_fmt
    ssf_image_writer
    ssf_import_ink
    ssf_import_renpy
    ssf_lsp
    ssf_pack
)
