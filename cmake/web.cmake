# Bundles web/ and builds it into the server, so that the one program serves the page.
find_program(NPM npm REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/web)
set(bundle ${PROJECT_BINARY_DIR}/web)

add_custom_command(
  OUTPUT ${web}/node_modules/.package-lock.json
  COMMAND ${NPM} ci --silent --prefer-offline --no-audit --no-fund --ignore-scripts
  DEPENDS ${web}/package-lock.json
  WORKING_DIRECTORY ${web}
  COMMENT "Installing the page's packages")

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS ${web}/src/*)
set(web_assets ${bundle}/app.js ${bundle}/app.css)
add_custom_command(
  OUTPUT ${web_assets}
  COMMAND node_modules/.bin/esbuild app=src/main.tsx --bundle --minify --target=es2020 --log-level=warning
          --loader:.toml=text --outdir=${bundle}
  DEPENDS ${web}/node_modules/.package-lock.json ${web_sources} examples/single-disc/rotor.toml
          examples/linkage/paper.toml
  WORKING_DIRECTORY ${web}
  COMMENT "Bundling the page")
add_custom_target(web DEPENDS ${web_assets})

add_dependencies(heavyspot_server web)
set_source_files_properties(
  src/server/assets.cpp PROPERTIES
  OBJECT_DEPENDS "${web_assets};${web}/index.html;${web}/icon.svg"
  COMPILE_DEFINITIONS "WEB_SOURCE=\"${web}/\";WEB_BUNDLE=\"${bundle}/\""
  SKIP_UNITY_BUILD_INCLUSION ON)
