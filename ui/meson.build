app_resources = import('gnome').compile_resources('weft-resources', 'weft.gresource.xml', c_name: 'weft')
